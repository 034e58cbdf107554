#include "report.hpp"
namespace thud::cli { std::unique_ptr<Sink> make_report(const Output&, const RunInfo&) { return std::make_unique<Sink>(); } }
