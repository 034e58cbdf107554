#include "banks.hpp"
#include "commands.hpp"
namespace thud::cli {
struct CheckOptions { std::string bank; };
static int check(const CheckOptions& o) { load_bank(o.bank); return 0; }
void add_check(Program& program) { auto [a, o] = program.add<CheckOptions>({"check", "", {""}}, check); a.add("BANK", o.bank, ""); }
}
