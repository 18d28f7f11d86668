@tool
extends EditorPlugin
# Puts the panel into the editor, and connects it to the running game. The library starts this.

const _Exporter := preload("exporter.gd")
const _Panel := preload("panel.gd")

var _panel: _Panel = _Panel.new()
var _debugger: Debugger = Debugger.new()
var _exporter: _Exporter = _Exporter.new()


class Debugger:
	extends EditorDebuggerPlugin

	signal started
	signal heard(message: String, data: Array)

	func _setup_session(session: int) -> void:
		get_session(session).started.connect(started.emit)

	func _has_capture(prefix: String) -> bool:
		return prefix == "forgive"

	func _capture(message: String, data: Array, _session: int) -> bool:
		heard.emit(message, data)
		return true

	# Says whether a game is running.
	func ask_to_save() -> bool:
		var running: Array = get_sessions().filter(
			func(it: RefCounted) -> bool: return it.is_active()
		)
		for session: EditorDebuggerSession in running:
			session.send_message("forgive:save", [])
		return not running.is_empty()


func _enter_tree() -> void:
	_debugger.started.connect(_panel.clear)
	_debugger.heard.connect(_panel.hear)
	_panel.ask_to_save = _debugger.ask_to_save
	add_debugger_plugin(_debugger)
	add_export_plugin(_exporter)
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	files.filesystem_changed.connect(_on_first_scan, CONNECT_ONE_SHOT | CONNECT_DEFERRED)
	add_control_to_bottom_panel(_panel, "Forgive")


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	remove_export_plugin(_exporter)
	remove_control_from_bottom_panel(_panel)
	_panel.free()


func _on_first_scan() -> void:
	_Exporter.find_rules()
