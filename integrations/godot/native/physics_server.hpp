// The calls into Godot's physics that are made for each body and contact, bound once.
#pragma once

#include "classes.hpp"

namespace thud::godot {

struct Transform {
  std::array<thud_vec, 3> basis;
  thud_vec origin;
};

struct PhysicsServer {
  static constexpr const char* kServer = "PhysicsServer3D";
  static constexpr const char* kState = "PhysicsDirectBodyState3D";
  static constexpr std::int64_t kRigidMode = 2;  // and above

  GDExtensionObjectPtr server = GODOT(GlobalGetSingleton, global_get_singleton)(Name(kServer).get());
  Method<GDExtensionObjectPtr, Rid> state{kServer, "body_get_direct_state", 3029727957};
  Method<std::int64_t, Rid> mode{kServer, "body_get_mode", 2488819728};

  Method<bool> sleeping{kState, "is_sleeping", 36873697};
  Method<double> inverse_mass{kState, "get_inverse_mass", 1740695150};
  Method<Transform> transform{kState, "get_transform", 3229777777};
  Method<thud_vec> centre{kState, "get_center_of_mass", 3360562783};
  Method<thud_vec> velocity{kState, "get_linear_velocity", 3360562783};
  Method<thud_vec> spin{kState, "get_angular_velocity", 3360562783};
  Method<thud_vec> gravity{kState, "get_total_gravity", 3360562783};
  Method<thud_vec> inverse_inertia{kState, "get_inverse_inertia", 3360562783};
  Method<thud_vec, thud_vec> velocity_at{kState, "get_velocity_at_local_position", 192990374};

  Method<std::int64_t> contacts{kState, "get_contact_count", 3905245786};
  Method<thud_key, std::int64_t> other{kState, "get_contact_collider_id", 923996154};
  Method<std::int64_t, std::int64_t> shape{kState, "get_contact_local_shape", 923996154};
  Method<std::int64_t, std::int64_t> other_shape{kState, "get_contact_collider_shape", 923996154};
  Method<thud_vec, std::int64_t> normal{kState, "get_contact_local_normal", 711720468};
  Method<thud_vec, std::int64_t> point{kState, "get_contact_local_position", 711720468};
  Method<thud_vec, std::int64_t> other_point{kState, "get_contact_collider_position", 711720468};
};

}  // namespace thud::godot
