thud_add_sources(
  engine.cpp
  playback.cpp
)
