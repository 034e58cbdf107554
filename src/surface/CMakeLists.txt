thud_add_sources(
  grids.cpp
  name_table.cpp
  objects.cpp
  providers.cpp
  unknown_names.cpp
  world.cpp
)
