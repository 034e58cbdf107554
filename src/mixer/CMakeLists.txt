thud_add_sources(
  clip_reader.cpp
  limiter.cpp
  mixer.cpp
  panning.cpp
  playing.cpp
  renderer.cpp
)
