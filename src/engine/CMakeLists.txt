thud_add_sources(
  engine.cpp
)
