use mapwright_fingerprint::Fingerprint;

#[test]
fn matches_coilbox() {
    for (text, hash) in [
        ("", "488bdcb81aee8d83"),
        ("a", "501c2ba782c97901"),
        ("ab", "4f6c04978a846752"),
        ("é", "d9fefd8451e926d5"),
        ("𝔊", "a55e19b9d0325a52"),
        ("The quick brown fox", "53ebd8f589630d2a"),
        (&"a".repeat(1000), "4a3c0002518a359e"),
    ] {
        assert_eq!(Fingerprint::of(text).to_string(), hash, "{text}");
    }
}

#[test]
fn text_may_arrive_in_pieces() {
    let (first, second) = (String::from("a"), String::from("b"));
    assert_eq!(u64::from(Fingerprint::of(format_args!("{first}{second}"))), 0x4f6c_0497_8a84_6752);
}
