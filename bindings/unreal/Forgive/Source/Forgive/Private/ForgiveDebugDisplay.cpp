#include "ForgiveDebug.h"

#include "Engine/Canvas.h"
#include "ForgiveIntentComponent.h"
#include "ForgiveJump.h"
#include "GameFramework/HUD.h"

namespace ForgiveDebug
{
static FString Summarize(const TCHAR* Name, const FForgiveStats& Stats)
{
	const int64 Cancelled = Stats.CancelledByGame + Stats.CancelledByContext +
		Stats.CancelledByPawn + Stats.CancelledByRelease + Stats.CancelledByTag + Stats.Unmatched;
	return FString::Printf(TEXT("%s: %lld pressed, %lld on time, %lld forgiven, %lld lost"), Name,
		Stats.Requested, Stats.Immediate, Stats.RescuedByBuffer + Stats.RescuedByCoyote,
		Stats.Expired + Stats.Replaced + Cancelled);
}

static FString Tell(const FString& Name, bool bPending, const FForgiveWhy& Why)
{
	return FString::Printf(
		TEXT("  %s %s. %s"), *Name, bPending ? TEXT("waits") : TEXT("was lost"), *Why.Text);
}

static void AddJump(const FForgiveJump& Jump, TArray<FString>& Lines)
{
	Lines.Add(Summarize(TEXT("Jump"), Jump.GetStats()));
	FForgiveWhy Why;
	if (Jump.Explain(Why))
	{
		Lines.Add(Tell(TEXT("The jump"), Jump.IsJumpPending(), Why));
	}
	if (Jump.IsInCoyote())
	{
		Lines.Add(TEXT("  Coyote time is running."));
	}
}

}

struct FForgiveIntentDisplay
{
	static void Add(UForgiveIntentComponent& Intents, TArray<FString>& Lines)
	{
		Lines.Add(ForgiveDebug::Summarize(*GetNameSafe(&Intents), Intents.GetStats()));
		const FGameplayTag Move = Intents.GetMove();
		if (Move.IsValid())
		{
			Lines.Add(FString::Printf(TEXT("  %s is running."), *Move.ToString()));
		}
		for (const FGameplayTag& Tag : Intents.RuleTags)
		{
			if (Intents.HasTag(Tag))
			{
				Lines.Add(FString::Printf(TEXT("  %s is on."), *Tag.ToString()));
			}
		}
		for (const UForgiveIntentComponent::FAction& Action : Intents.Actions)
		{
			const FString Name = Action.Name.ToString();
			FForgiveWhy Why;
			if (Intents.Explain(Action.Name, Why))
			{
				Lines.Add(ForgiveDebug::Tell(Name, Intents.IsPending(Action.Name), Why));
			}
			for (int32 Index = 0; Index < Action.Patterns.Num(); ++Index)
			{
				if (Intents.ExplainPattern(Action.Name, Why, Action.Patterns[Index]))
				{
					Lines.Add(FString::Printf(
						TEXT("  %s, pattern %d: %s"), *Name, Action.Patterns[Index], *Why.Text));
				}
			}
		}
	}
};

namespace ForgiveDebug
{
void Show(AHUD* HUD, UCanvas* Canvas, const FDebugDisplayInfo&, float&, float&)
{
	if (!HUD || !Canvas || !HUD->ShouldDisplayDebug(TEXT("Forgive")))
	{
		return;
	}
	const AActor* Actor = HUD->GetCurrentDebugTargetActor();
	TArray<FString> Lines;
	Lines.Add(FString::Printf(TEXT("FORGIVE: %s"), *GetNameSafe(Actor)));
	if (const FForgiveJump* Jump = FForgiveJump::Find(Actor))
	{
		AddJump(*Jump, Lines);
	}
	TArray<UForgiveIntentComponent*> Components;
	if (Actor)
	{
		Actor->GetComponents(Components);
	}
	for (UForgiveIntentComponent* Intents : Components)
	{
		FForgiveIntentDisplay::Add(*Intents, Lines);
	}
	if (Lines.Num() == 1)
	{
		Lines.Add(TEXT("It has no Forgive jump and no Forgive intent component."));
	}
	for (const FString& Line : Lines)
	{
		Canvas->DisplayDebugManager.DrawString(Line);
	}
}
}
