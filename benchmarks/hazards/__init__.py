"""Ways to make a labelled photo worse. Each takes a `Shot` and a random generator, and gives a new `Shot`,
or None where the photo has no card that suits it.
"""

from benchmarks.hazards import camera, covers, light, props
from benchmarks.hazards.shot import Shot

KINDS = {
    "camera": (camera.small, camera.rotated, camera.mirrored, light.warm, light.dim, light.shadow_bands),
    "colour": (light.purple_light, light.green_light, light.blue_light, light.two_lights),
    "hidden": (
        covers.overlap,
        covers.white_sleeve,
        covers.hand,
        light.soft_glare,
        light.wide_glare,
        camera.cut_row,
    ),
    "unreadable": (light.sepia, camera.out_of_focus, camera.far_away, camera.close_up, covers.smudge),
    "not_in_play": (props.box, props.draw_pile, props.face_up_pile, props.playing_card),
    "clutter": (props.cloth, props.coins, props.note, props.pale_strip),
}
HAZARDS = {hazard.__name__: hazard for hazards in KINDS.values() for hazard in hazards}

__all__ = ["HAZARDS", "KINDS", "Shot"]
