@tool
extends RefCounted
# Runs the `forgive` command that comes with the addon.

const _FOLDER: String = "res://addons/forgive/editor/bin/"


# Its answer in JSON, or only an "error".
static func run(arguments: PackedStringArray) -> Dictionary:
	var system: String = OS.get_name().to_lower()
	var file: String = "forgive.%s.%s" % [system, Engine.get_architecture_name()]
	file = {"macos": "forgive.macos", "windows": "forgive.windows.x86_64.exe"}.get(system, file)
	if not FileAccess.file_exists(_FOLDER + file):
		return {"error": "The addon lacks %s. Install the whole archive again." % (_FOLDER + file)}
	if system != "windows":
		# Godot's installer drops a file's permissions.
		FileAccess.set_unix_permissions(_FOLDER + file, 0b111_101_101)
	# OS.execute would hand the file's name to a shell.
	var program: String = ProjectSettings.globalize_path(_FOLDER + file)
	var process: Dictionary = OS.execute_with_pipe(
		program, arguments + PackedStringArray(["--json"])
	)
	if not process:
		return {"error": "%s did not start." % program}
	var answer: JSON = JSON.new()
	var is_json: bool = answer.parse(_read(process.stdio)) == OK and answer.data is Dictionary
	var complaint: String = _read(process.stderr).strip_edges()
	OS.is_process_running(process.pid)
	if complaint or not is_json:
		return {"error": complaint if complaint else "%s gave no answer." % program}
	return answer.data


static func _read(pipe: FileAccess) -> String:
	var bytes: PackedByteArray = []
	var more: PackedByteArray = pipe.get_buffer(1 << 16)
	while more:
		bytes.append_array(more)
		more = pipe.get_buffer(1 << 16)
	return bytes.get_string_from_utf8()
