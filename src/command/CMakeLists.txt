thud_add_sources(
  checks.cpp
  inbox.cpp
  json_writer.cpp
  trace_writer.cpp
)
