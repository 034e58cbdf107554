@tool
class_name ThudBank
extends Resource
## A bank's [code].toml[/code] file, or a [code].thud[/code] pack. Get one with [code]load[/code].

## The file's bytes.
var data: PackedByteArray
