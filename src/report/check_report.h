#pragma once

#include "analysis/check.h"
#include "report/document.h"

Document *check_document(const Check *check);
JsonSource check_json(const Check *check);
