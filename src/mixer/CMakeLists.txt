target_sources(thud_objects PRIVATE
  clip_reader.cpp
  limiter.cpp
  mixer.cpp
  panning.cpp
  playing.cpp
  renderer.cpp
)
