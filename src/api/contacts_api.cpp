// The functions of thud/contacts.h.
#include "api/boundary.hpp"
#include "command/tables/contacts.hpp"

using thud::engine::Engine;
using namespace thud::api;

void thud_contact_init(thud_contact* contact, size_t size) { initialise(contact, size); }

thud_result thud_contact_report(thud_engine* engine, const thud_contact* contact) {
  bool kept = true;
  const thud_result result = reporting(engine, [&](Engine& core) {
    const thud_contact given = checked(contact, "contact");
    const thud::contact::Touch touch = thud::contact::touch_of(given, core.space);
    if (thud::dot(touch.normal, touch.normal) == 0) {
      throw thud::Failure(THUD_ERROR_NOT_FINITE,
                          "\"normal\" is zero, so it has no direction; give the one from b to a");
    }
    record(core, kContactReport, given);
    kept = core.inbox.add(touch);
  });
  return unless_lost(engine, result, kept,
                     "there is no room for more contacts, so the weakest was lost; raise max_contacts");
}

thud_quiet_speeds thud_contact_quiet_speeds(const thud_engine* engine) {
  return engine != nullptr ? engine->core.quiet_speeds.load(std::memory_order_relaxed) : thud_quiet_speeds{};
}
