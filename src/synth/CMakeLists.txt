thud_add_sources(
  body.cpp
  gesture.cpp
  layer.cpp
  shape_modes.cpp
  voice.cpp
)
