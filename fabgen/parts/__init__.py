"""Physical things, in millimetres with y up, and no file format.

Read ``part``, ``features`` and ``kit`` first. The modules, by subject:

What a kit is made of:     part, features, kit, pose, paths, labels, stickers, cards, copies,
                           nameplates, name_setting
Drawing:                   artwork, theme, fonts, wrapping, ornament/, counters, isometric, cube_net
Flat geometry:             sections, faces, artwork_regions, tracing, arc_fitting, islands, fitting,
                           spaces, rolling
A user's drawing:          svg_vetting, svg_import
Building a box:            blocks, panels, joints, nets
Whether it goes together:  assembly, prisms, collisions, layers, interiors
Laying out on sheets:      nesting, packing, interlocking, waste
Too large for the machine: splitting, split_slab, seams, seam_marks
Laser:                     cutouts, kerf, burns, label_places
3D printer:                printing, overhangs, thin_walls, side_engraving
Wood:                      sawing, workface, routing, toolpaths, jigs, stencils
Solids and pictures:       mesh, facets, polycube_blocks, solid/, camera, render/
"""
