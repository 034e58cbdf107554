@tool
## Knows which of Thud's nodes belong to which of the game's.


static func to(host: Node) -> Array:
	return host.get_children().filter(func(child: Node) -> bool: return child is ThudFootsteps or child is ThudBody)
