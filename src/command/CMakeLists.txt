thud_add_sources(
  inbox.cpp
  record_writer.cpp
  recorder.cpp
)
