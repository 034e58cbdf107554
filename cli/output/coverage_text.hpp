// A bank's coverage, worded for people and for programs.
#pragma once

#include "analysis/coverage.hpp"

namespace thud::cli {

// For each surface, a line for each group of kinds that play the same.
std::string coverage_as_text(const std::vector<Covered>& coverage);
std::string gaps_as_text(const Gaps& gaps, const std::string& trace);

std::string coverage_as_json(const std::vector<Covered>& coverage);
std::string gaps_as_json(const Gaps& gaps);

}  // namespace thud::cli
