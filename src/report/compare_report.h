#pragma once

#include "analysis/compare.h"
#include "report/document.h"

Document *compare_document(const CompareFindings *findings);
JsonSource compare_json(const CompareFindings *findings);
