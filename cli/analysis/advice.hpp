// What a designer would hear to be wrong in a bank that loads.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "thud/bank.h"

namespace thud::cli {

struct Finding {
  std::string file;
  std::uint32_t line = 0;
  thud_severity severity = THUD_SEVERITY_WARNING;
  std::string text;
};

std::vector<Finding> advice_on(const thud_bank* bank, const std::string& path);

}  // namespace thud::cli
