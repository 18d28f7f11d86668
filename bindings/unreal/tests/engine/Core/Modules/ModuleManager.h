#pragma once

#include "CoreMinimal.h"

// Unconfirmed: everything in this file.
class IModuleInterface
{
public:
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
};

class FDefaultModuleImpl : public IModuleInterface
{
};

CORE_API std::vector<std::unique_ptr<IModuleInterface>>& DoubleModules();

#define IMPLEMENT_MODULE(Class, Name) \
	static const bool bDoubleLoaded##Name = (DoubleModules().emplace_back(new Class), true);
