#include "api/boundary.hpp"

void thud::api::note_failure(thud_engine& handle, thud_result result, const char* text, bool logged) {
  {
    const std::scoped_lock lock(handle.error_mutex);
    char* const message = handle.last_error.message;
    message[std::string_view(text).copy(message, sizeof handle.last_error.message - 1)] = '\0';
    if (result == THUD_ERROR_ARGUMENT || result == THUD_ERROR_NOT_FINITE) ++handle.rejected;
  }
  if (logged) handle.core.log.say(THUD_SEVERITY_ERROR, text);
}
