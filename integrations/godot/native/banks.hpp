// ThudNativeBank loads a bank once, so that the engines of several worlds can share it.
#pragma once

#include <memory>

#include "thud/thud.hpp"
#include "variant.hpp"

namespace thud::godot {

class ScriptBank {
 public:
  static constexpr const char* kName = "ThudNativeBank";
  static constexpr const char* kBase = "RefCounted";

  // It starts as the built-in bank.
  ScriptBank();

  // Returns the errors and warnings. After an error the earlier bank stays, and an empty name asks for the
  // built-in one. `list_folder` may be nil, and each clip's path then goes to `load_clip` as it is written.
  Variant load(const std::string& name, const Variant& data, const Variant& list_folder,
               const Variant& load_clip);

  // Lists the bank's sounds, surfaces and walker types for the editor.
  Variant catalogue();

  const std::shared_ptr<thud_bank>& shared() const { return bank_; }

 private:
  std::shared_ptr<thud_bank> bank_;
};

}  // namespace thud::godot
