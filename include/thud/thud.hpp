// A thin C++ layer over the C API. It adds structs that start with their defaults, owners for engines and
// banks, and a range of cues. For everything else, pass an Engine to the C functions, as it converts to their
// pointer. Nothing here throws, so it suits games that are built without exceptions.
#ifndef THUD_THUD_HPP
#define THUD_THUD_HPP

#include <cstdint>
#include <memory>

#include "thud/thud.h"

namespace thud {

namespace detail {

// One of the C input structs, with a constructor that calls its init function.
template <typename Plain, void (*Init)(Plain*, size_t)>
struct Initialised : Plain {
  Initialised() : Plain() { Init(this, sizeof(Plain)); }
};

struct Release {
  void operator()(thud_engine* engine) const { thud_engine_destroy(engine); }
  void operator()(thud_bank* bank) const { thud_bank_release(bank); }
};

}  // namespace detail

using Bus = detail::Initialised<thud_bus, thud_bus_init>;
using Config = detail::Initialised<thud_config, thud_config_init>;
using Contact = detail::Initialised<thud_contact, thud_contact_init>;
using Foot = detail::Initialised<thud_foot, thud_foot_init>;
using Hit = detail::Initialised<thud_hit, thud_hit_init>;
using Listener = detail::Initialised<thud_listener, thud_listener_init>;
using Object = detail::Initialised<thud_object, thud_object_init>;
using Provider = detail::Initialised<thud_provider, thud_provider_init>;
using Sound = detail::Initialised<thud_sound, thud_sound_init>;
using Terrain = detail::Initialised<thud_terrain, thud_terrain_init>;
using Volume = detail::Initialised<thud_volume, thud_volume_init>;
using Voxels = detail::Initialised<thud_voxels, thud_voxels_init>;
using Walker = detail::Initialised<thud_walker, thud_walker_init>;
using Wheel = detail::Initialised<thud_wheel, thud_wheel_init>;

// Owns one reference to a bank.
using Bank = std::unique_ptr<thud_bank, detail::Release>;

// The cues of the last update, for a range-based for loop. They last until the next update.
class Cues {
 public:
  class Iterator {
   public:
    Iterator(thud_cue_list list, std::uint32_t index) : list_(list), index_(index) {}
    const thud_cue& operator*() const { return *thud_cue_at(list_, index_); }
    bool operator!=(const Iterator& other) const { return index_ != other.index_; }
    Iterator& operator++() {
      ++index_;
      return *this;
    }

   private:
    thud_cue_list list_;
    std::uint32_t index_;
  };

  explicit Cues(const thud_engine* engine) : list_(thud_cues(engine)) {}
  Iterator begin() const { return {list_, 0}; }
  Iterator end() const { return {list_, list_.count}; }
  std::uint32_t size() const { return list_.count; }

 private:
  thud_cue_list list_;
};

// Owns an engine. If the engine could not be created, this converts to null and `error` says why.
class Engine {
 public:
  explicit Engine(const thud_config& config = Config(), thud_error* error = nullptr) {
    thud_engine* made = nullptr;
    thud_engine_create(&config, &made, error);
    engine_.reset(made);
  }

  operator thud_engine*() const { return engine_.get(); }

  Cues cues() const { return Cues(engine_.get()); }

  thud_stats stats() const {
    thud_stats result{};
    result.struct_size = sizeof result;
    thud_stats_get(engine_.get(), &result);
    return result;
  }

  thud_error last_error() const {
    thud_error result{};
    thud_engine_last_error(engine_.get(), &result);
    return result;
  }

 private:
  std::unique_ptr<thud_engine, detail::Release> engine_;
};

}  // namespace thud

#endif
