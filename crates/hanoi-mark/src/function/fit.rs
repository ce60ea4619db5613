//! Finds the function that a teacher's signature asks for.

use hanoi::frontend::words::counted;
use hanoi::lesson::{Diagnosis, Parameter, Signature};

use super::call::is_in_reach;
use super::outline::{Function, Outline};
use super::recursion::Solver;

/// Fails with a diagnosis for the student, which names the `likeliest` function if none has the right name.
pub fn find<'a>(
    outline: &'a Outline<'a>,
    signature: &Signature,
    likeliest: Option<&Solver<'a>>,
) -> Result<&'a Function<'a>, Diagnosis> {
    let (name, count) = (signature.name(), signature.parameters().len());
    let misfit = |function: Option<&Function>, finding: String| {
        let hint = format!("The assignment asks for {signature}.");
        Diagnosis::new(None, finding, hint).at(function.map(|function| function.node.line()))
    };
    let mut named = outline
        .functions
        .iter()
        .filter(|function| function.name == name && !function.is_constructor());
    let Some(first) = named.clone().next() else {
        let own = likeliest.map(|solver| solver.function);
        let instead = own.map_or(String::new(), |own| format!(" Yours is {}.", own.title()));
        return Err(misfit(own, format!("There is no function named '{name}'.{instead}")));
    };
    let Some(function) =
        named.find(|function| function.has_room_for(count) && is_in_reach(outline, function))
    else {
        let has = counted(first.parameters.len(), "parameter");
        return Err(misfit(
            Some(first),
            match first.has_room_for(count) {
                true => format!(
                    "Your function '{name}' is inside another one, where it cannot be called."
                ),
                false => format!("Your function {} has {has}, and not {count}.", first.title()),
            },
        ));
    };
    match fault(outline, function, signature) {
        Some(fault) => {
            Err(misfit(Some(function), format!("Your function {} {fault}.", function.title())))
        }
        None => Ok(function),
    }
}

/// What is wrong with the way that a function takes its parameters.
fn fault<'a>(
    outline: &'a Outline<'a>,
    function: &'a Function<'a>,
    signature: &Signature,
) -> Option<String> {
    if let Some(solver) = Solver::of(outline, function).filter(|solver| !solver.calls.is_empty()) {
        let size = function.parameters[solver.size].name;
        let is_in_place = signature.parameters().get(solver.size) == Some(&Parameter::Disks);
        return (!is_in_place).then(|| {
            format!("has its parameters in another order: its number of disks is '{size}'")
        });
    }
    // A function that ignores its pegs and gives a helper fixed ones would pass, since ours never vary.
    let has_helper = outline.calls.iter().any(|call| {
        function.body.contains(call.node)
            && outline.functions.iter().any(|helper| helper.takes(call))
    });
    let mut pairs = signature.parameters().iter().zip(&function.parameters);
    let (_, unused) = pairs.find(|(role, parameter)| {
        **role != Parameter::Spare
            && !function
                .body
                .text()
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|word| word == parameter.name)
    })?;
    has_helper.then(|| format!("never uses its parameter '{}'", unused.name))
}
