thud_add_sources(
  grids.cpp
  objects.cpp
  providers.cpp
  words.cpp
  world.cpp
)
