@tool
@icon("../icons/intents.svg")
class_name ForgiveRules
extends Resource
## A rules file, for [member ForgiveNode.rules].
##
## A [code].toml[/code] file in the project that holds such rules is this resource, and is exported
## with the game. A game that runs from the editor loads it again whenever it is saved. Its
## [code]buttons[/code] are the names of Input Map actions.
## [codeblock lang=text]
## buttons = ["attack"]
##
## [actions.slash]
## patterns = "attack"
## length = "24f"
## [/codeblock]

const _LOOK_MS: int = 250

## The file's text. If a new one has a mistake, the nodes say so and keep the rules that they had.
@export_multiline var text: String:
	get:
		return _bytes.get_string_from_utf8()
	set(value):
		_bytes = value.to_utf8_buffer()
		emit_changed()

# The library judges the encoding, so these are what it gets.
var _bytes: PackedByteArray = []
var _path: String = ""
var _on_disk: PackedByteArray = []
var _looked_at: int = 0


func _title() -> String:
	return _path if _path else "rules"


# Its "mistakes", and its "actions" and "tags" if it has none.
func _read() -> Dictionary:
	return ForgiveDriver._read_rules(_bytes)


func _mistakes() -> PackedStringArray:
	return Array(_read().mistakes).map(func(it: String) -> String: return _title() + ": " + it)


func _open(path: String) -> void:
	_path = path
	_on_disk = FileAccess.get_file_as_bytes(path)
	_bytes = _on_disk
	# An exported game's own files cannot change.
	if OS.has_feature("editor") or not path.begins_with("res://"):
		_start_looking.call_deferred()


func _start_looking() -> void:
	Engine.get_main_loop().connect(&"process_frame", _look)


# A file's date has only whole seconds, so it compares the bytes.
func _look() -> void:
	if Time.get_ticks_msec() - _looked_at < _LOOK_MS:
		return
	_looked_at = Time.get_ticks_msec()
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(_path)
	# A file is empty or missing for a moment while it is saved.
	if bytes and bytes != _on_disk:
		_on_disk = bytes
		_bytes = bytes
		emit_changed()
