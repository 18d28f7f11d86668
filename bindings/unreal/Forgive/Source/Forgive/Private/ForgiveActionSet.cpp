#include "ForgiveActionSet.h"

#include "ForgiveRules.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

#if WITH_EDITOR
#include "Misc/DataValidation.h"
#endif

static bool ReadForgiveRules(const FString& File, FString& Text)
{
	return FFileHelper::LoadFileToString(Text, *FPaths::Combine(FPaths::ProjectDir(), File)) &&
		!Text.IsEmpty();
}

void UForgiveActionSet::ReloadRules()
{
	FString Text;
	if (!ReadForgiveRules(RulesFile, Text))
	{
		UE_LOG(LogForgive, Error,
			TEXT("%s keeps its rules, as \"%s\" is missing or empty: set its Rules File to a path "
				 "from the project's folder."),
			*GetNameSafe(this), *RulesFile);
		return;
	}
	Modify();
	Rules = Text;
}

#if WITH_EDITOR
EDataValidationResult UForgiveActionSet::IsDataValid(FDataValidationContext& Context) const
{
	const EDataValidationResult Inherited = Super::IsDataValid(Context);
	FForgiveRules Tried(this);
	fgv_intents_destroy(Tried.Intents);
	FString Text;
	if (!RulesFile.IsEmpty() && !(ReadForgiveRules(RulesFile, Text) && Text == Rules))
	{
		Tried.Faults.Add(TEXT("its Rules differ from its Rules File, so click Reload Rules"));
	}
	for (const FString& Fault : Tried.Faults)
	{
		Context.AddError(FText::FromString(Fault));
	}
	return Inherited != EDataValidationResult::Invalid && Tried.Faults.IsEmpty()
		? EDataValidationResult::Valid
		: EDataValidationResult::Invalid;
}

#endif
