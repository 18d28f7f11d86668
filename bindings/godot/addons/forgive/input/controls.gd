extends RefCounted
# What the UI's controls do with input. They go by name, as an export template may lack some.

const _WORKING: PackedStringArray = [
	"BaseButton",
	"Slider",
	"ScrollBar",
	"SpinBox",
	"LineEdit",
	"TextEdit",
	"ItemList",
	"Tree",
	"TabBar",
	"MenuBar",
	"ScrollContainer",
	"SplitContainer",
	"SubViewportContainer",
	"GraphEdit",
	"ColorPicker",
]
const _NAVIGATION: Array[StringName] = [
	&"ui_left", &"ui_right", &"ui_up", &"ui_down", &"ui_focus_next", &"ui_focus_prev"
]


# The first control that would act on a click on `control`, if any would.
static func find_working(control: Control) -> Control:
	for each: Control in _reached(control):
		var has_script: bool = each.has_method(&"_gui_input") or each.has_method(&"_get_drag_data")
		var has_links: bool = (
			each.has_signal(&"meta_clicked") and each.meta_clicked.get_connections()
		)
		if has_script or has_links or each.gui_input.get_connections():
			return each
		if Array(_WORKING).any(each.is_class):
			return each
	return null


static func stops_clicks(control: Control) -> bool:
	var reached: Array[Control] = _reached(control)
	return reached and reached[-1].mouse_filter == Control.MOUSE_FILTER_STOP


static func takes_text(control: Control) -> bool:
	if not control.has_method(&"insert_text_at_caret") or not control.editable:
		return false
	return not control.has_method(&"is_editing") or control.call(&"is_editing")


# Whether the UI may take the event only because `focus` has the focus. A list searches by any key.
static func swallows(focus: Control, event: InputEvent) -> bool:
	return moves_focus(event) or focus.is_class("ItemList") or focus.is_class("Tree")


static func moves_focus(event: InputEvent) -> bool:
	return _NAVIGATION.any(event.is_action)


# Whether the engine passes no events on to the viewport.
static func is_cut_off(viewport: Viewport) -> bool:
	while viewport is SubViewport:
		if not viewport.get_parent().is_class("SubViewportContainer"):
			return true
		viewport = viewport.get_parent().get_viewport()
	return false


# Whether the game has turned the viewport's input off.
static func is_shut(viewport: Viewport) -> bool:
	while viewport is SubViewport and not viewport.gui_disable_input:
		viewport = viewport.get_parent().get_viewport()
	return viewport.gui_disable_input


# The controls that a click on `control` passes through.
static func _reached(control: Control) -> Array[Control]:
	var all: Array[Control] = []
	while control:
		if control.mouse_filter != Control.MOUSE_FILTER_IGNORE:
			all.append(control)
		if control.mouse_filter == Control.MOUSE_FILTER_STOP:
			break
		control = control.get_parent_control()
	return all
