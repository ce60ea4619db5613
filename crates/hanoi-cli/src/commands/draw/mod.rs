mod raster;

use std::path::PathBuf;

use anyhow::{Result, bail};
use hanoi::BigUint;
use hanoi::picture::Scene;
use num_traits::ToPrimitive;

use crate::budget::BudgetFlags;
use crate::options::PuzzleArgs;
use crate::reading::ReadingFlags;
use crate::{numbers, output};

const EXAMPLES: &str = "\
Examples:
  hanoi draw 3 -o solution.gif
  hanoi draw 5 --after 12 -o board.png
  hanoi draw 3 --view steps -o handout.svg
  hanoi draw 4 --view tree -o calls.svg
  hanoi solve 2 --to B > moves.txt
  hanoi draw 2 --view graph --moves moves.txt -o triangle.svg";

/// Draw a board, an animation, a handout, the call tree or the graph of positions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The picture's file: .svg, .png or .gif, which is animated
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// What to draw
    #[arg(long, default_value = "board")]
    view: View,

    /// Make an SVG of the board play the moves
    #[arg(long)]
    animate: bool,

    /// Begin after K moves; the tree and the graph mark that place
    #[arg(long, value_name = "K", value_parser = numbers::moves, allow_negative_numbers = true)]
    after: Option<BigUint>,

    /// Show at most M moves, in an animation or in steps
    #[arg(long, value_name = "M", value_parser = numbers::moves, allow_negative_numbers = true)]
    limit: Option<BigUint>,

    /// Fold the tree's calls that are D levels below the first
    #[arg(long, value_name = "D", value_parser = numbers::depth, allow_negative_numbers = true)]
    depth: Option<usize>,

    /// Someone's own moves: beside the solution on the graph, and in its place elsewhere
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    reading: ReadingFlags,

    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum View {
    /// One position, or the moves in motion
    Board,
    /// A numbered sheet of every position
    Steps,
    /// The recursion's calls
    Tree,
    /// All positions on three pegs, as the Sierpinski triangle
    Graph,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let ending = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let moves_on = ending == "gif" || self.animate;
        match &ending[..] {
            "svg" | "png" | "gif" if moves_on && self.view != View::Board => {
                bail!("only the board is animated; write this view to a .png or a still .svg")
            }
            "png" if self.animate => {
                bail!("a PNG is still; write the animation to a .gif or an .svg")
            }
            "svg" | "png" | "gif" => {}
            _ => bail!(
                "'{}' does not end in .svg, .png or .gif; choose one of those",
                self.output.display()
            ),
        }
        match self.view {
            View::Tree if self.moves.is_some() => {
                bail!("the tree shows the recursion, and not --moves; choose another view")
            }
            View::Board | View::Steps | View::Graph if self.depth.is_some() => {
                bail!("--depth is for --view tree; leave it out")
            }
            View::Board | View::Tree | View::Graph if self.limit.is_some() && !moves_on => {
                bail!("--limit is for animations and steps; leave it out")
            }
            _ => {}
        }
        let replay = self
            .moves
            .as_ref()
            .map(|path| self.reading.replay(path, &self.puzzle, &self.budget))
            .transpose()?;
        let puzzle = replay
            .as_ref()
            .map_or_else(|| self.puzzle.puzzle(), |(_, report)| Ok(report.puzzle.clone()))?;
        if self.view == View::Graph && puzzle.pegs() > 3 {
            bail!(hanoi::picture::PictureError::NotThreePegs);
        }
        let (solution, path) = match &replay {
            Some((played, _)) if self.view != View::Graph => (played.clone(), None),
            _ => (
                self.budget.solve(&puzzle)?,
                replay.as_ref().map(|(played, _)| played.moves().collect::<Vec<_>>()),
            ),
        };
        let mut scene = Scene::new(&solution).names(self.puzzle.names()?);
        scene = self.after.into_iter().fold(scene, Scene::after);
        scene = self
            .limit
            .map(|limit| limit.to_usize().unwrap_or(usize::MAX))
            .into_iter()
            .fold(scene, Scene::limit);
        scene = self.depth.into_iter().fold(scene, Scene::depth);
        scene = path.as_deref().into_iter().fold(scene, Scene::path);
        let svg = || match self.view {
            View::Board if self.animate => scene.animation(),
            View::Board => scene.board(),
            View::Steps => scene.steps(),
            View::Tree => scene.tree(),
            View::Graph => scene.graph(),
        };
        let bytes = match &ending[..] {
            "gif" => raster::gif(scene.frames()?)?,
            "png" => raster::png(&svg()?)?,
            _ => svg()?.into_bytes(),
        };
        output::file::replace(&self.output, &bytes)?;
        match replay {
            Some((_, report)) if !report.verdict.is_solved() => output::note(report.message),
            Some(_) => {}
            None => self.budget.note_if_unproven(&solution),
        }
        Ok(())
    }
}
