// Text, files and the console.

#include "HAL/FileManager.h"
#include "HAL/IConsoleManager.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

#include <filesystem>
#include <fstream>

// main sets a UTF-8 locale for these two.
std::wstring DoubleWiden(const char* Text)
{
	std::wstring Wide(std::strlen(Text), 0);
	Wide.resize(std::mbstowcs(Wide.data(), Text, Wide.size()));
	return Wide;
}

std::string DoubleNarrow(const TCHAR* Text)
{
	std::string Bytes(std::wcslen(Text) * 4, 0);
	Bytes.resize(std::wcstombs(Bytes.data(), Text, Bytes.size()));
	return Bytes;
}

FDoubleValue::FDoubleValue(const TCHAR* Value) : Specifier(L"%s"), Text(Value) {}
FDoubleValue::FDoubleValue(int32 Value) : Specifier(L"%d"), Text(std::to_wstring(Value)) {}
FDoubleValue::FDoubleValue(int64 Value) : Specifier(L"%lld"), Text(std::to_wstring(Value)) {}

std::wstring DoubleFormat(std::wstring Text, std::initializer_list<FDoubleValue> Values)
{
	size_t At = 0;
	for (const FDoubleValue& Value : Values)
	{
		At = Text.find(L'%', At);
		DoubleCheck(At != Text.npos && Text.substr(At).starts_with(Value.Specifier),
			"a format has the specifier for each value");
		Text.replace(At, Value.Specifier.size(), Value.Text);
		At += Value.Text.size();
	}
	DoubleCheck(Text.find(L'%', At) == Text.npos, "a format has a value for each %");
	return Text;
}

bool FName::operator==(const FName& Other) const
{
	return std::ranges::equal(DoubleText, Other.DoubleText,
		[](wint_t Ours, wint_t Theirs) { return std::towlower(Ours) == std::towlower(Theirs); });
}

FString FPaths::DoubleSaved = TEXT("Saved");

FString FPaths::ConvertRelativePathToFull(const FString& InPath)
{
	return UTF8_TO_TCHAR(std::filesystem::absolute(DoubleNarrow(*InPath)).c_str());
}

bool IFileManager::MakeDirectory(const TCHAR* Path, bool)
{
	std::error_code Error;
	std::filesystem::create_directories(DoubleNarrow(Path), Error);
	return !Error;
}

bool FFileHelper::SaveArrayToFile(const TArray<uint8>& Array, const TCHAR* Filename)
{
	std::ofstream File(DoubleNarrow(Filename), std::ios::binary);
	return File.write(reinterpret_cast<const char*>(&Array[0]), Array.Num()).good();
}

bool FFileHelper::LoadFileToString(FString& Result, const TCHAR* Filename)
{
	std::ifstream File(DoubleNarrow(Filename), std::ios::binary);
	std::string Bytes;
	std::getline(File, Bytes, '\0');
	Result = UTF8_TO_TCHAR(Bytes.c_str());
	return !Bytes.empty();
}

static TMap<FName, FConsoleCommandWithWorldAndArgsDelegate>& Commands()
{
	static TMap<FName, FConsoleCommandWithWorldAndArgsDelegate> All;
	return All;
}

FAutoConsoleCommandWithWorldAndArgs::FAutoConsoleCommandWithWorldAndArgs(
	const TCHAR* Name, const TCHAR*, const FConsoleCommandWithWorldAndArgsDelegate& Command)
{
	Commands().Add(Name, Command);
}

void FAutoConsoleCommandWithWorldAndArgs::DoubleRun(const TCHAR* Name, UWorld* World)
{
	DoubleCheck(Commands().Find(Name), "the console has the command");
	Commands().Find(Name)->DoubleCall({}, World);
}
