extends Node
# Passes a window's unhandled events to a node in a SubViewport that gets none.

signal unhandled(event: InputEvent)


static func is_needed(node: Node) -> bool:
	var is_cut_off: bool = false
	var viewport: Viewport = node.get_viewport()
	while viewport is SubViewport:
		# An export template may have been built without the class.
		is_cut_off = is_cut_off or not viewport.get_parent().is_class("SubViewportContainer")
		viewport = viewport.get_parent().get_viewport()
	return is_cut_off


func attach(window_id: int) -> void:
	var window: Window = instance_from_id(window_id) as Window
	if window and not is_queued_for_deletion():
		process_mode = PROCESS_MODE_ALWAYS
		# The first child gets an event last, so every other node has had its say.
		window.add_child(self, false, INTERNAL_MODE_FRONT)


func _unhandled_input(event: InputEvent) -> void:
	if not is_queued_for_deletion():
		unhandled.emit(event)
