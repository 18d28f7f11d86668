#pragma once

#include "Containers/Containers.h"

#include <cstring>
#include <cwctype>
#include <string>

CORE_API std::wstring DoubleWiden(const char* Text);
CORE_API std::string DoubleNarrow(const TCHAR* Text);

// Sentry: GenericPlatformSentryUser.cpp.
#define UTF8_TO_TCHAR(Text) DoubleWiden(Text).c_str()
#define TCHAR_TO_UTF8(Text) DoubleNarrow(Text).c_str()

/** A value for a format, with the specifier that its type needs. */
struct CORE_API FDoubleValue
{
	FDoubleValue(const TCHAR* Value);
	FDoubleValue(int32 Value);
	FDoubleValue(int64 Value);

	std::wstring Specifier, Text;
};
CORE_API std::wstring DoubleFormat(std::wstring Text, std::initializer_list<FDoubleValue> Values);

// Predicted: StaminaMovement.cpp. Sentry: SentryFileUtils.cpp has Printf. Unconfirmed: IsEmpty.
struct FString
{
	FString(const TCHAR* Text = L"") : DoubleText(Text) {}
	const TCHAR* operator*() const { return DoubleText.c_str(); }
	bool operator==(const FString&) const = default;
	bool IsEmpty() const { return DoubleText.empty(); }
	template <size_t Size, class... Values>
	static FString Printf(const TCHAR (&Format)[Size], Values... Value)
	{
		return DoubleFormat(Format, {Value...}).c_str();
	}

	std::wstring DoubleText;
};

// Unconfirmed: these three, and that names are compared whatever their case.
struct CORE_API FName
{
	FName(const TCHAR* Text = L"") : DoubleText(Text) {}
	bool IsNone() const { return DoubleText.empty(); }
	FString ToString() const { return IsNone() ? TEXT("None") : DoubleText.c_str(); }
	bool operator==(const FName& Other) const;

	std::wstring DoubleText;
};

struct FChar
{
	static bool IsDigit(TCHAR Char) { return Char >= L'0' && Char <= L'9'; }
};

struct FCStringAnsi
{
	static int32 Strlen(const char* Text) { return static_cast<int32>(std::strlen(Text)); }
	static const char* Strstr(const char* Text, const char* Part)
	{
		return std::strstr(Text, Part);
	}
};

// API 5.5, newest: FText::FromString.
struct FText
{
	static FText FromString(const FString& String) { return {String}; }

	FString DoubleString;
};
