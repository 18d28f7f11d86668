@tool
extends VBoxContainer
# Lists the lost presses of the running game or of a capture, and opens a capture's report.

const _Command := preload("command.gd")
const _MAX_ROWS: int = 1000
const _HINT: String = "The running game's lost presses appear here."

# Asks the running game to save its capture, and says whether there is one.
var ask_to_save: Callable

var _list: Tree = Tree.new()
var _status: Label = Label.new()
var _dialog: FileDialog = FileDialog.new()
var _report: Button
# The capture that was opened or saved last.
var _capture: String = ""
var _shows_capture: bool = false


func _init() -> void:
	name = "Forgive"
	custom_minimum_size.y = 180.0
	var bar: HBoxContainer = HBoxContainer.new()
	add_child(bar)
	_add_button(bar, "Save Capture", _on_save)
	_add_button(bar, "Open Capture...", _on_open)
	_report = _add_button(bar, "Open Report", _on_report)
	_add_button(bar, "Clear", clear)
	_status.size_flags_horizontal = SIZE_EXPAND_FILL
	_status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	bar.add_child(_status)

	var titles: PackedStringArray = ["Time", "Node", "Action", "Cause"]
	_list.columns = titles.size()
	for column: int in titles.size():
		_list.set_column_title(column, titles[column])
		_list.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		_list.set_column_expand_ratio(column, [1, 3, 2, 9][column])
		_list.set_column_clip_content(column, true)
	_list.column_titles_visible = true
	_list.hide_root = true
	_list.hide_folding = true
	_list.select_mode = Tree.SELECT_ROW
	_list.size_flags_vertical = SIZE_EXPAND_FILL
	_list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(_list)

	_dialog.file_mode = FileDialog.FILE_MODE_OPEN_FILE
	_dialog.access = FileDialog.ACCESS_FILESYSTEM
	_dialog.filters = ["*.fgvc ; Captures"]
	_dialog.file_selected.connect(open)
	add_child(_dialog)
	clear()


func clear() -> void:
	_list.clear()
	_list.create_item()
	_shows_capture = false
	_status.text = _HINT
	_report.disabled = _capture.is_empty()


# Takes a message from the running game.
func hear(message: String, data: Array) -> void:
	if message == "forgive:saved":
		_capture = data[0]
		_report.disabled = false
		_status.text = "Saved " + _capture
		return
	if _shows_capture:
		clear()
	if not data[5]:
		_add_row(data[1] / 1000.0, data.slice(2, 5)).set_metadata(0, data[0])
		return
	# A rollback has taken the loss back.
	for row: TreeItem in _list.get_root().get_children():
		if row.get_metadata(0) == data[0]:
			row.free()
			return


func open(path: String) -> void:
	var answer: Dictionary = _Command.run(["why", path])
	if "error" in answer:
		_status.text = answer.error
		return
	_capture = path
	clear()
	var rows: Array = []
	for object: Dictionary in answer.files:
		for loss: Dictionary in object.losses:
			var seconds: float = loss.elapsed / object.units_per_second
			rows.append([seconds, object.label, loss.action_name, loss.sentence])
	for note: Dictionary in answer.notes:
		rows.append([note.microseconds / 1e6, "", note.action if note.action else "", note.text])
	rows.sort()
	for row: Array in rows.slice(-_MAX_ROWS):
		_add_row(row[0], row.slice(1))
	_shows_capture = true
	_status.text = path if rows else "No press was lost in " + path


# Returns the page's path, or an empty one after an error.
func write_report() -> String:
	var page: String = _capture + ".html"
	var answer: Dictionary = _Command.run(["report", _capture, "--output", page])
	_status.text = answer.get("error", "Wrote " + page)
	return "" if "error" in answer else page


func _add_button(bar: Control, text: String, action: Callable) -> Button:
	var button: Button = Button.new()
	button.text = text
	button.pressed.connect(action)
	bar.add_child(button)
	return button


# The newest is at the top.
func _add_row(seconds: float, texts: Array) -> TreeItem:
	if _list.get_root().get_child_count() >= _MAX_ROWS:
		_list.get_root().get_child(-1).free()
	var row: TreeItem = _list.create_item(null, 0)
	row.set_text(0, "%d:%05.2f" % [floori(seconds / 60.0), fmod(seconds, 60.0)])
	for index: int in texts.size():
		row.set_text(index + 1, texts[index])
	return row


func _on_save() -> void:
	if not ask_to_save.call():
		_status.text = "No game is running."


func _on_open() -> void:
	var folder: String = OS.get_user_data_dir().path_join("forgive")
	if not _capture and DirAccess.dir_exists_absolute(folder):
		_dialog.current_dir = folder
	_dialog.popup_centered_ratio(0.6)


func _on_report() -> void:
	var page: String = write_report()
	if page:
		OS.shell_open(page)
