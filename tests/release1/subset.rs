//! Comparing JSON with what release 1 gave, in the ways that leave it room to grow.

use serde_json::Value;

/// Objects may gain fields, and lists of names may gain names. A recorded `"*"` is any value but `null`.
pub fn holds(recorded: &Value, found: &Value) -> bool {
    match (recorded, found) {
        (Value::String(any), _) if any == "*" => !found.is_null(),
        (Value::Object(recorded), Value::Object(found)) => {
            recorded.iter().all(|(key, value)| found.get(key).is_some_and(|found| holds(value, found)))
        }
        (Value::Array(recorded), Value::Array(found)) if recorded.iter().all(Value::is_string) => {
            recorded.iter().all(|name| found.contains(name))
        }
        (Value::Array(recorded), Value::Array(found)) => {
            recorded.len() == found.len() && recorded.iter().zip(found).all(|(one, other)| holds(one, other))
        }
        (Value::Number(recorded), Value::Number(found)) => {
            (recorded.as_f64().unwrap() - found.as_f64().unwrap()).abs() < 1e-6
        }
        _ => recorded == found,
    }
}
