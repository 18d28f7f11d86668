#pragma once

#include "CoreMinimal.h"

// Guide: Write C++ Tests. API 5.5, newest: TestTrue and TestEqual. Unconfirmed: AddInfo.
struct EAutomationTestFlags
{
	enum Type
	{
		EditorContext = 1,
		EngineFilter = 2
	};
};

class CORE_API FAutomationTestBase
{
public:
	explicit FAutomationTestBase(const char* Name);
	virtual ~FAutomationTestBase() = default;
	virtual bool RunTest(const FString& Parameters) = 0;
	bool TestTrue(const TCHAR* What, bool bValue);
	bool TestEqual(const TCHAR* What, int32 Actual, int32 Expected);
	void AddInfo(const FString& Text) { DoubleInfo = Text.DoubleText; }

	static std::vector<FAutomationTestBase*>& DoubleTests();
	const char* DoubleName;
	std::vector<std::wstring> DoubleErrors;
	std::wstring DoubleInfo;
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, Name, Flags) \
	struct Class : FAutomationTestBase \
	{ \
		static_assert((Flags) != 0); \
		Class() : FAutomationTestBase(Name) {} \
		bool RunTest(const FString& Parameters) override; \
	}; \
	static Class Class##Instance;
