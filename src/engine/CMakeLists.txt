target_sources(thud_objects PRIVATE
  direct_sounds.cpp
  engine.cpp
  inbox.cpp
  playback.cpp
  record_writer.cpp
  recorder.cpp
)
