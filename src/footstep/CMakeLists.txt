thud_add_sources(
  blend.cpp
  flight.cpp
  footfall.cpp
  pace.cpp
  walker.cpp
  walkers.cpp
)
