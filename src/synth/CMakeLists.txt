target_sources(thud_objects PRIVATE
  body.cpp
  gesture.cpp
  layer.cpp
  voice.cpp
)
