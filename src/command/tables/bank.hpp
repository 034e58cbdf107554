// The input structs of thud/bank.h and thud/files.h. Loading a bank is not a call on an engine, so no trace
// holds them.
#pragma once

#include "command/tables/types.hpp"
#include "thud/bank.h"
#include "thud/files.h"

namespace thud::command {

THUD_DESCRIBE(thud_bank_source) {
  return std::array{
      THUD_FIELD(data).untraced(),
      THUD_FIELD(size),
      THUD_FIELD(name).defaults_to("bank").not_null().any_length(),
      THUD_FIELD(audio).defaults_to(true),
      THUD_FIELD(list_folder).untraced(),
      THUD_FIELD(load_clip).untraced(),
      THUD_FIELD(user).untraced(),
      THUD_FIELD(log).untraced(),
      THUD_FIELD(log_user).untraced(),
  };
}

// The bank's loader checks these, so that its messages can name the clip and the line.
THUD_DESCRIBE(thud_audio) {
  return std::array{
      THUD_FIELD(samples).opaque(),
      THUD_FIELD(frames),
      THUD_FIELD(channels).defaults_to(1),
      THUD_FIELD(sample_rate).defaults_to(48000),
      THUD_FIELD(loop_start),
      THUD_FIELD(loop_end),
  };
}

THUD_DESCRIBE(thud_file_options) {
  return std::array{
      THUD_FIELD(audio).defaults_to(true),
      THUD_FIELD(log).untraced(),
      THUD_FIELD(log_user).untraced(),
  };
}

}  // namespace thud::command
