Creator "x"
graph [ directed 1 name "g" # note
 edge [ source 1 target 2 value 2.5 ]
 node [ id 1 label "a&amp;&#252;&uuml;" graphics [ x 1.0 ] ]
 node [ id 2 LabelGraphics [ text "b \"c\"" ] ] node [ id 3 name "c" ]
 edge [ source 2 target 3 directed 0 weight +INF ] ]
