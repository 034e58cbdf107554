target_sources(thud PRIVATE
  grids.cpp
  objects.cpp
  providers.cpp
  words.cpp
  world.cpp
)
