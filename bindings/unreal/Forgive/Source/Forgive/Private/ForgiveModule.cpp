#include "ForgiveDebug.h"
#include "ForgiveLog.h"
#include "GameFramework/HUD.h"
#include "Modules/ModuleManager.h"
#include "forgive.h"

DEFINE_LOG_CATEGORY(LogForgive);

static thread_local FForgiveErrorTrap* GForgiveErrorTrap = nullptr;

FForgiveErrorTrap::FForgiveErrorTrap()
{
	GForgiveErrorTrap = this;
}

FForgiveErrorTrap::~FForgiveErrorTrap()
{
	GForgiveErrorTrap = nullptr;
}

/** Sends the library's errors to the log, whichever module made the call. */
class FForgiveModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		fgv_set_error_hook(&LogError, nullptr);
		Display = AHUD::OnShowDebugInfo.AddStatic(&ForgiveDebug::Show);
	}

	virtual void ShutdownModule() override
	{
		AHUD::OnShowDebugInfo.Remove(Display);
		ForgiveDebug::StopCapture(TArray<FString>(), nullptr);
		fgv_set_error_hook(nullptr, nullptr);
	}

private:
	static void LogError(fgv_status, const char* Message, void*)
	{
		if (GForgiveErrorTrap)
		{
			const char* Cause = FCStringAnsi::Strstr(Message, ": ");
			GForgiveErrorTrap->Message = UTF8_TO_TCHAR(Cause ? Cause + 2 : Message);
			return;
		}
		UE_LOG(LogForgive, Error, TEXT("%s"), UTF8_TO_TCHAR(Message));
	}

	FDelegateHandle Display;
};

IMPLEMENT_MODULE(FForgiveModule, Forgive)
