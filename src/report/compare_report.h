#pragma once

#include "analysis/compare.h"
#include "report/labels.h"

Document *compare_document(const CompareFindings *findings);
Labels *compare_labels(Document *document, const CompareFindings *findings);
JsonSource compare_json(const CompareFindings *findings);
