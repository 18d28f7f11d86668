#pragma once

#include "HAL/Platform.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>
#include <utility>
#include <vector>

/** Ends the program, as a failed assertion ends the engine. */
CORE_API void DoubleCheck(bool bHolds, const char* Condition);

// Predicted: StaminaMovement.cpp.
enum
{
	INDEX_NONE = -1
};
template <class T> struct TSharedPtr : std::shared_ptr<T>
{
	using std::shared_ptr<T>::shared_ptr;
	T* Get() const { return this->get(); }
};
template <class T> TSharedPtr<T> MakeShared()
{
	return TSharedPtr<T>(new T());
}

// API 5.0, newest: TEnumAsByte converts to its enum.
template <class T> using TEnumAsByte = T;

// Unconfirmed: these three.
constexpr int32 MAX_int32 = 0x7fffffff;

struct FMemory
{
	static int32 Memcmp(const void* A, const void* B, size_t Size)
	{
		return std::memcmp(A, B, Size);
	}
};

template <class T> struct TGuardValue
{
	TGuardValue(T& InPlace, const T& Value) : Place(InPlace), Old(std::exchange(InPlace, Value)) {}
	~TGuardValue() { Place = Old; }

private:
	T& Place;
	T Old;
};

// GASDoc: AsyncTaskCooldownChanged.cpp has Num, indexing and loops. Unconfirmed: the rest.
template <class T> class TArray
{
public:
	int32 Num() const { return static_cast<int32>(Items.size()); }
	bool IsEmpty() const { return Items.empty(); }
	bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Num(); }
	T& operator[](int32 Index) { return Items[Checked(Index)]; }
	const T& operator[](int32 Index) const { return Items[Checked(Index)]; }
	T& Last() { return (*this)[Num() - 1]; }
	T* GetData() { return Items.data(); }
	void SetNum(int32 Count) { Items.resize(static_cast<size_t>(Count)); }
	void Reset() { Items.clear(); }
	void RemoveAt(int32 Index) { Items.erase(Items.begin() + static_cast<int32>(Checked(Index))); }
	int32 Add(const T& Item)
	{
		Items.push_back(Item);
		return Num() - 1;
	}
	int32 AddUnique(const T& Item) { return Contains(Item) ? Find(Item) : Add(Item); }
	bool Contains(const T& Item) const { return Find(Item) != INDEX_NONE; }
	int32 Find(const T& Item) const
	{
		return IndexOfByPredicate([&](const T& Other) { return Other == Item; });
	}
	template <class F> int32 IndexOfByPredicate(F Matches) const
	{
		const auto Found = std::find_if(begin(), end(), Matches);
		return Found == end() ? INDEX_NONE : static_cast<int32>(Found - begin());
	}
	template <class F> int32 RemoveAll(F Matches)
	{
		return static_cast<int32>(std::erase_if(Items, Matches));
	}
	auto begin() { return Items.begin(); }
	auto end() { return Items.end(); }
	auto begin() const { return Items.begin(); }
	auto end() const { return Items.end(); }

private:
	size_t Checked(int32 Index) const
	{
		DoubleCheck(IsValidIndex(Index), "an array index is in range");
		return static_cast<size_t>(Index);
	}

	std::vector<T> Items;
};

// PB: PBPlayerCharacter.h has Find. Unconfirmed: the rest.
template <class K, class V> class TMap
{
public:
	void Add(const K& Key, const V& Value)
	{
		Remove(Key);
		Keys.Add(Key);
		Values.Add(Value);
	}
	void Remove(const K& Key)
	{
		if (const int32 Index = Keys.Find(Key); Index != INDEX_NONE)
		{
			Keys.RemoveAt(Index);
			Values.RemoveAt(Index);
		}
	}
	V FindRef(const K& Key) const { return Find(Key) ? *Find(Key) : V(); }
	const V* Find(const K& Key) const
	{
		return Keys.Contains(Key) ? &Values[Keys.Find(Key)] : nullptr;
	}

private:
	TArray<K> Keys;
	TArray<V> Values;
};
