// A mask of tags, in which tag n is `UINT64_C(1) << n`. In C++ it takes an integer and no enum,
// since an enum of tags holds bit numbers: write `forgive::tag_mask<Stunned>` for those.
#ifdef __cplusplus
extern "C++" {
template <bool> struct fgv_if {};
template <> struct fgv_if<true> { using holds = void; };
struct fgv_tags {
    fgv_tags() = default;
    constexpr fgv_tags(uint64_t mask) : bits(mask) {}
    template <class Tag, class = typename fgv_if<__is_enum(Tag)>::holds>
    fgv_tags(Tag) = delete; // A tag is not a mask: write forgive::tag_mask<tag>.
    constexpr operator uint64_t() const { return bits; }
    fgv_tags &operator|=(fgv_tags other) { return *this = bits | other.bits; }
    fgv_tags &operator&=(fgv_tags other) { return *this = bits & other.bits; }
    fgv_tags &operator^=(fgv_tags other) { return *this = bits ^ other.bits; }
    uint64_t bits;
};
}
#else
typedef uint64_t fgv_tags;
#endif
