extends CanvasLayer
# Keeps the run's capture for all nodes, saves it at a key or at the editor's wish, and says where.

const _Pen := preload("../overlay/pen.gd")
const _Recorder := preload("recorder.gd")
const _FOLDER: String = "user://forgive"
const _SHOWN_MS: int = 6000

static var _instance: _Recorder

# The label of each node that is capturing or was freed so, with its key.
var keys: Dictionary = {}

var _scene: String = ""
var _label: Label = Label.new()
var _shown_at: int = 0


static func get_instance() -> _Recorder:
	if not is_instance_valid(_instance):
		_instance = _Recorder.new()
		Engine.get_main_loop().root.add_child.call_deferred(_instance, false, INTERNAL_MODE_BACK)
	return _instance


# Whether a node that the player presses should be in the capture, though its own setting is off.
static func is_wanted() -> bool:
	return (
		EngineDebugger.is_active() or is_instance_valid(_instance) and not _instance.keys.is_empty()
	)


# Returns what went wrong, if anything.
static func save(path: String) -> String:
	if path.begins_with(_FOLDER):
		DirAccess.make_dir_recursive_absolute(_FOLDER)
	var bytes: PackedByteArray = Forgive._save_capture()
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE) if bytes else null
	var result: Error = FileAccess.get_open_error() if bytes else ERR_OUT_OF_MEMORY
	if file:
		file.store_buffer(bytes)
		file.close()
		result = OK if FileAccess.get_file_as_bytes(path) == bytes else ERR_FILE_CANT_WRITE
	if result != OK:
		return 'It could not save "%s": %s.' % [path, error_string(result)]
	if EngineDebugger.is_active():
		EngineDebugger.send_message("forgive:saved", [ProjectSettings.globalize_path(path)])
	return ""


# A path in the user's folder that no file has yet.
static func new_path() -> String:
	var stem: String = _FOLDER.path_join(Time.get_datetime_string_from_system().replace(":", "-"))
	var path: String = stem + ".fgvc"
	var count: int = 1
	while FileAccess.file_exists(path):
		count += 1
		path = "%s-%d.fgvc" % [stem, count]
	return path


func _init() -> void:
	layer = 128
	process_mode = PROCESS_MODE_ALWAYS
	_label.hide()
	_label.autowrap_mode = TextServer.AUTOWRAP_ARBITRARY
	_label.grow_vertical = Control.GROW_DIRECTION_BEGIN
	_label.set_anchors_preset(Control.PRESET_BOTTOM_WIDE)
	add_child(_label)


func _ready() -> void:
	get_window().window_input.connect(_on_window_input)
	if EngineDebugger.is_active():
		EngineDebugger.register_message_capture(&"forgive", _on_message)


func _exit_tree() -> void:
	if EngineDebugger.is_active():
		EngineDebugger.unregister_message_capture(&"forgive")


func _process(_delta: float) -> void:
	var scene: Node = get_tree().current_scene
	if scene and scene.scene_file_path != _scene:
		_scene = scene.scene_file_path
		Forgive.note("Scene " + _scene.right(200))
	if _label.visible and Time.get_ticks_msec() - _shown_at > _SHOWN_MS:
		_label.hide()


func _on_window_input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and not event.echo:
		if event.keycode != KEY_NONE and event.keycode in keys.values():
			_save_and_show()


func _on_message(message: String, _data: Array) -> bool:
	if message == "save":
		_save_and_show()
	return message == "save"


func _save_and_show() -> void:
	var path: String = new_path()
	var fault: String = save(path)
	if fault:
		push_error("forgive: " + fault)
	elif OS.has_feature("web"):
		var bytes: PackedByteArray = FileAccess.get_file_as_bytes(path)
		Engine.get_singleton(&"JavaScriptBridge").download_buffer(bytes, path.get_file())
	_label.text = fault if fault else "Saved the capture as " + ProjectSettings.globalize_path(path)
	print("forgive: " + _label.text)
	var pen: _Pen = _Pen.new(_label)
	pen.fit_to_screen()
	var panel: StyleBoxFlat = StyleBoxFlat.new()
	panel.bg_color = _Pen.BACK
	panel.set_content_margin_all(pen.font_size / 2.0)
	_label.add_theme_stylebox_override(&"normal", panel)
	_label.add_theme_font_override(&"font", pen.font)
	_label.add_theme_font_size_override(&"font_size", roundi(pen.font_size * 1.2))
	_label.add_theme_color_override(&"font_color", _Pen.FAILED if fault else _Pen.TEXT)
	_label.show()
	_shown_at = Time.get_ticks_msec()
