// Each command lives in a file of its own, and is listed here.
#pragma once

#include "program.hpp"

namespace thud::cli {

void add_demo(Program& program);
void add_studio(Program& program);
void add_render(Program& program);
void add_init(Program& program);
void add_import(Program& program);
void add_check(Program& program);
void add_names(Program& program);
void add_audition(Program& program);
void add_fit(Program& program);
void add_bake(Program& program);
void add_pack(Program& program);

// In the order of the help.
inline void add_commands(Program& program) {
  for (const auto add : {add_demo, add_studio, add_render, add_init, add_import, add_check, add_names,
                         add_audition, add_fit, add_bake, add_pack})
    add(program);
}

}  // namespace thud::cli
