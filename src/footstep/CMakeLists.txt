target_sources(thud PRIVATE
  blend.cpp
  flight.cpp
  footfall.cpp
  pace.cpp
  walker.cpp
  walkers.cpp
)
