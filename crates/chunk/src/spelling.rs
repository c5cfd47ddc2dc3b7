/// The known name that a mistyped one most likely meant, for error messages.
///
/// ```
/// use tetravox_chunk::nearest_name;
///
/// assert_eq!(nearest_name("Stoen", ["sand", "stone"]), Some("stone"));
/// ```
pub fn nearest_name<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance costs the product of the lengths, and no name is this long.
    let typed: String = typed.chars().take(128).flat_map(char::to_lowercase).collect();
    known.into_iter().min_by_key(|name| strsim::damerau_levenshtein(&typed, name))
}
