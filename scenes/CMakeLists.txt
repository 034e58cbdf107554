add_library(thud_scenes STATIC
  car.cpp
  factory.cpp
  gym.cpp
  marble.cpp
  physics.cpp
  props.cpp
  scenes.cpp
)
thud_configure(thud_scenes)
target_include_directories(thud_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thud_scenes PUBLIC thud::adapters)

foreach(engine IN LISTS THUD_PHYSICS)
  string(TOUPPER ${engine} name)
  target_compile_definitions(thud_scenes PRIVATE THUD_HAS_${name})
  # Apart and linked last, so that one engine's flags reach no other code: Jolt's include -mavx2.
  add_library(thud_scenes_${engine} STATIC ${engine}_physics.cpp)
  thud_configure(thud_scenes_${engine})
  target_link_libraries(thud_scenes_${engine} PRIVATE thud_${engine})
  target_link_libraries(thud_scenes PRIVATE thud_scenes_${engine})
endforeach()
