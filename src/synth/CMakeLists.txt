target_sources(thud PRIVATE
  body.cpp
  gesture.cpp
  layer.cpp
  voice.cpp
)
