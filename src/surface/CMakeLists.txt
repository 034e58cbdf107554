target_sources(thud_objects PRIVATE
  grids.cpp
  objects.cpp
  providers.cpp
  words.cpp
  world.cpp
)
