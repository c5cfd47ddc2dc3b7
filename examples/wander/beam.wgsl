// A cone of light: it fades along its length, and towards its outline.
fn surface(in: Surface) -> Surface {
    let facing = abs(dot(normalize(in.normal), normalize(in.from_eye)));
    let left = 1.0 - in.uv.y;
    var out = in;
    out.color.a *= facing * facing * left * left;
    return out;
}
