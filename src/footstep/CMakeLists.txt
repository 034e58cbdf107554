target_sources(thud_objects PRIVATE
  blend.cpp
  flight.cpp
  footfall.cpp
  pace.cpp
  walker.cpp
  walkers.cpp
)
