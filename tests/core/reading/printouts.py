"""Made-up matrices in the layouts of tools, with captions, margins and figures around them.

Entries are as in `layouts`.
"""

from tests.core.reading.layouts import PETS, THREE, TWO, A, P

LAND = ["forest", "water"]
MAP = [[40, 2, 0], [5, 27, 8], [5, 1, 12]]
NUMBERS = ["1", "2", "3"]
TURNED = "     cat dog\ncat  45   5\ndog  15  35\n"


def pivot(corner):
    return (
        f"{corner}\tColumn Labels\nRow Labels\tcat\tdog\tGrand Total\ncat\t45\t15\t60\n"
        "dog\t5\t35\t40\nGrand Total\t50\t50\t100"
    )


DIRECTIONS = {
    "crosstab with titles of two words": (
        "Reference class   0   1\nMap class\n0                45   5\n1                15  35",
        ["0", "1"],
        TWO,
        P,
    ),
    "crosstab of labels": (
        "Predicted label   0   1\nTrue label\n0                45  15\n1                 5  35",
        ["0", "1"],
        TWO,
        A,
    ),
    "gold standard in every name": (
        "| | Gold standard + | Gold standard - | Total |\n|-|-|-|-|\n| Test + | 45 | 5 | 50 |\n"
        "| Test - | 15 | 35 | 50 |\n| Total | 60 | 40 | 100 |",
        ["+", "-"],
        TWO,
        P,
    ),
    "sentence in a row of HTML": (
        "<table><tr><td>Rows: predicted; columns: actual<tr><td><td>cat<td>dog"
        "<tr><td>cat<td>45<td>5<tr><td>dog<td>15<td>35</table>",
        PETS,
        TWO,
        P,
    ),
    "figures of another run above": (
        "Class,Precision,Recall\ncat,0.75,0.9\ndog,0.875,0.7\n\n,cat,dog\ncat,45,15\ndog,5,35",
        PETS,
        TWO,
        None,
    ),
    "pivot that counts the truth": (pivot("Count of Actual"), PETS, TWO, None),
    "pivot that counts predictions": (pivot("Count of y_pred"), PETS, TWO, None),
    "pivot of a long field": (pivot("Sum of True Label"), PETS, TWO, None),
    "pivot as csv": (pivot("Count of predicted").replace("\t", ","), PETS, TWO, None),
    "pivot with spaces": (pivot("Count of Actual").replace("\t", "   "), PETS, TWO, None),
    "german pivot": (
        "Anzahl von Actual;Spaltenbeschriftungen\nZeilenbeschriftungen;cat;dog;Gesamtergebnis\n"
        "cat;45;15;60\ndog;5;35;40\nGesamtergebnis;50;50;100",
        PETS,
        TWO,
        None,
    ),
    "calc pivot": (
        "Count - actual\tactual\t\t\npredicted\tcat\tdog\tTotal Result\ncat\t45\t5\t50\n"
        "dog\t15\t35\t50\nTotal Result\t60\t40\t100",
        PETS,
        TWO,
        P,
    ),
    "google pivot": (
        "COUNTA of predicted\tpredicted\nactual\tcat\tdog\ncat\t45\t15\ndog\t5\t35",
        PETS,
        TWO,
        A,
    ),
    "caret without titles": (
        f"Confusion Matrix and Statistics\n\n{TURNED}\n  Accuracy : 0.8\n  Sensitivity : 0.7500",
        PETS,
        TWO,
        P,
    ),
    "caret's heading alone": (f"Confusion Matrix and Statistics\n\n{TURNED}", PETS, TWO, P),
    "figures in the text": (f"{TURNED}\nSensitivity: 75%\nSpecificity: 87.5%", PETS, TWO, P),
    "figures of something else": (
        ",cat,dog\ncat,45,15\ndog,5,35\n\nSensitivity: 0.90\nSpecificity: 0.31",
        PETS,
        TWO,
        None,
    ),
    "report under a turned array": (
        "[[45  5]\n [15 35]]\n     precision    recall  f1-score   support\n\n"
        "  0   0.90   0.75   0.82   60\n  1   0.70   0.88   0.78   40",
        None,
        TWO,
        P,
    ),
    "r call": (f"> table(fit$pred, test$label)\n{TURNED}", PETS, TWO, P),
    "matlab call": (">> C = confusionmat(yPred, yTrue)\n\nC =\n\n  45  5\n  15  35", None, TWO, P),
    "sas pasted from a page": (
        "Table of I_pred by F_true\nI_pred\tF_true\nFrequency\tcat\tdog\tTotal\n"
        "cat\t45\t5\t50\ndog\t15\t35\t50\nTotal\t60\t40\t100",
        PETS,
        TWO,
        P,
    ),
    "sas from and into": (
        "Table of F_y by I_y\n\nF_y(From: y)     I_y(Into: y)\n\nFrequency|cat |dog | Total\n"
        "cat | 45 | 15 | 60\ndog | 5 | 35 | 40\nTotal   50   50   100",
        PETS,
        TWO,
        None,
    ),
    "sas with percentages, spaced": (
        "Table of predicted by actual\n\npredicted     actual\n\nFrequency\nPercent\nRow Pct\n"
        "Col Pct      cat      dog    Total\n\ncat           45        5       50\n"
        "           45.00     5.00    50.00\n"
        "           90.00    10.00\n           75.00    12.50\n\n"
        "dog           15       35       50\n           15.00    35.00    50.00\n"
        "           30.00    70.00\n           25.00    87.50\n\n"
        "Total         60       40      100\n           60.00    40.00   100.00",
        PETS,
        TWO,
        P,
    ),
    "spss with two percent lines": (
        "Test * Gold Crosstabulation\n\t\t\tGold\t\tTotal\n\t\t\tcat\tdog\t\n"
        "Test\tcat\tCount\t45\t5\t50\n\t\tExpected Count\t30.0\t20.0\t50.0\n"
        "\t\t% within Test\t90.0%\t10.0%\t100.0%\n\tdog\tCount\t15\t35\t50\n"
        "\t\tExpected Count\t30.0\t20.0\t50.0\n\t\t% within Test\t30.0%\t70.0%\t100.0%\n"
        "Total\t\tCount\t60\t40\t100\n\t\tExpected Count\t60.0\t40.0\t100.0\n"
        "\t\t% within Test\t60.0%\t40.0%\t100.0%",
        PETS,
        TWO,
        P,
    ),
    "spss as text": (
        "actual * predicted Crosstabulation\n                              predicted\n"
        "                              cat     dog    Total\n"
        "actual  cat  Count             45      15       60\n"
        "             % within actual  75.0%   25.0%   100.0%\n"
        "        dog  Count              5      35       40\n"
        "             % within actual  12.5%   87.5%   100.0%\n"
        "Total        Count             50      50      100\n"
        "             % within actual  50.0%   50.0%   100.0%",
        PETS,
        TWO,
        A,
    ),
    "spss with numbered classes": (
        "\t\t\tpredicted\t\tTotal\n\t\t\t0\t1\t\nactual\t0\tCount\t45\t15\t60\n"
        "\t\t% of Total\t45,0%\t15,0%\t60,0%\n\t1\tCount\t5\t35\t40\n"
        "\t\t% of Total\t5,0%\t35,0%\t40,0%\nTotal\t\tCount\t50\t50\t100\n"
        "\t\t% of Total\t50,0%\t50,0%\t100,0%",
        ["0", "1"],
        TWO,
        A,
    ),
    "pspp with percent lines": (
        """\
              predicted × actual
╭──────────────────────┬─────────────┬──────╮
│                      │    actual   │      │
│                      ├──────┬──────┤      │
│                      │  cat │  dog │ Total│
├──────────────────────┼──────┼──────┼──────┤
│predicted cat Count   │    45│     5│    50│
│              Row %   │ 90.0%│ 10.0%│100.0%│
│              Column %│ 75.0%│ 12.5%│ 50.0%│
│              Total % │ 45.0%│  5.0%│ 50.0%│
│         ╶────────────┼──────┼──────┼──────┤
│          dog Count   │    15│    35│    50│
│              Row %   │ 30.0%│ 70.0%│100.0%│
│              Column %│ 25.0%│ 87.5%│ 50.0%│
│              Total % │ 15.0%│ 35.0%│ 50.0%│
├──────────────────────┼──────┼──────┼──────┤
│Total         Count   │    60│    40│   100│
│              Row %   │ 60.0%│ 40.0%│100.0%│
│              Column %│100.0%│100.0%│100.0%│
│              Total % │ 60.0%│ 40.0%│100.0%│
╰──────────────────────┴──────┴──────┴──────╯""",
        PETS,
        TWO,
        P,
    ),
    "pspp in ascii, with other variables": (
        "+------------------+-------------+------+\n|                  |     lab     |      |\n"
        "|                  |   0  |   1  | Total|\n+------------------+------+------+------+\n"
        "|biopsy 0 Count    |    45|    15|    60|\n|         Row %    | 75.0%| 25.0%|100.0%|\n"
        "|       1 Count    |     5|    35|    40|\n|         Row %    | 12.5%| 87.5%|100.0%|\n"
        "|Total    Count    |    50|    50|   100|\n|         Row %    | 50.0%| 50.0%|100.0%|",
        ["0", "1"],
        TWO,
        None,
    ),
    "stata with percentages": (
        "           |        actual\n predicted |       cat        dog |     Total\n"
        "-----------+----------------------+----------\n"
        "       cat |        45          5 |        50\n"
        "           |     90.00      10.00 |    100.00\n"
        "-----------+----------------------+----------\n"
        "       dog |        15         35 |        50\n"
        "           |     30.00      70.00 |    100.00\n"
        "-----------+----------------------+----------\n"
        "     Total |        60         40 |       100\n"
        "           |     60.00      40.00 |    100.00",
        PETS,
        TWO,
        P,
    ),
    "arcgis": (
        "OBJECTID\tClassValue\tC_1\tC_2\tTotal\tU_Accuracy\tKappa\n1\tC_1\t45\t5\t50\t0.9\t0\n"
        "2\tC_2\t15\t35\t50\t0.7\t0\n3\tTotal\t60\t40\t100\t0\t0\n"
        "4\tP_Accuracy\t0.75\t0.875\t0\t0.8\t0\n5\tKappa\t0\t0\t0\t0\t0.6",
        ["C_1", "C_2"],
        TWO,
        P,
    ),
    "arcgis in capitals": (
        "OID,CLASSVALUE,C_1,C_2,TOTAL,U_ACCURACY,KAPPA\n0,C_1,45,5,50,0.9,0\n1,C_2,15,35,50,0.7,0\n"
        "2,Total,60,40,100,0,0\n3,P_Accuracy,0.75,0.875,0,0.8,0\n4,Kappa,0,0,0,0,0.6",
        ["C_1", "C_2"],
        TWO,
        P,
    ),
    "arcgis with decimal commas": (
        "OID;ClassValue;C_1;C_2;Total;U_Accuracy;Kappa\n0;C_1;45,000000;5,000000;50,000000;0,9;0\n"
        "1;C_2;15,000000;35,000000;50,000000;0,7;0\n2;Total;60,000000;40,000000;100,000000;0;0\n"
        "3;P_Accuracy;0,75;0,875;0;0,8;0\n4;Kappa;0;0;0;0;0,6",
        ["C_1", "C_2"],
        TWO,
        P,
    ),
    "envi": (
        "Confusion Matrix: C:\\scene.dat\n\nOverall Accuracy = (80/100)  80.0000%\n"
        "Kappa Coefficient = 0.6000\n\n                  Ground Truth (Pixels)\n"
        "    Class          forest        water        Total\n"
        " Unclassified           0            0            0\n"
        "       forest          45            5           50\n"
        "        water          15           35           50\n"
        "        Total          60           40          100\n\n"
        "                  Ground Truth (Percent)\n"
        "    Class          forest        water        Total\n"
        " Unclassified        0.00         0.00         0.00\n"
        "       forest       75.00        12.50        50.00\n"
        "        water       25.00        87.50        50.00\n"
        "        Total      100.00       100.00       100.00\n\n"
        "    Class      Commission     Omission   Commission    Omission\n"
        "                (Percent)    (Percent)     (Pixels)    (Pixels)\n"
        "       forest       10.00        25.00         5/50       15/60\n"
        "        water       30.00        12.50        15/50        5/40\n",
        LAND,
        TWO,
        P,
    ),
    "qgis": (
        "ErrMatrixCode\tReference\tClassified\tPixelSum\n1\t1\t1\t40\n2\t1\t2\t2\n3\t2\t1\t5\n\n"
        "\t> ERROR MATRIX (pixel count)\n\t> Reference\nV_Classified\t1\t2\t3\tTotal\n"
        "1\t40\t5\t5\t50\n2\t2\t27\t1\t30\n3\t0\t8\t12\t20\nTotal\t42\t40\t18\t100\n\n"
        "\t> AREA BASED ERROR MATRIX\n\t> Reference\nV_Classified\t1\t2\t3\tArea\tWi\n"
        "1\t0.4000\t0.0500\t0.0500\t45000\t0.5\n2\t0.0200\t0.2700\t0.0100\t27000\t0.3\n"
        "3\t0.0000\t0.0800\t0.1200\t18000\t0.2\nTotal\t0.42\t0.40\t0.18\t90000\n",
        NUMBERS,
        MAP,
        P,
    ),
    "grass": (
        "Error Matrix (MAP1: reference, MAP2: classification)\nPanel #1 of 1\n\t\t\t  MAP1\n"
        "     cat#\t0\t1\tRow Sum\n M     0\t45\t5\t50\n A     1\t15\t35\t50\n"
        "Col Sum\t\t60\t40\t100\n",
        ["0", "1"],
        TWO,
        P,
    ),
    "orfeo": (
        "#Reference labels (rows):11,12\n#Produced labels (columns):11,12\n45,15\n5,35\n",
        ["11", "12"],
        TWO,
        A,
    ),
    "user's accuracy": (
        "Class,forest,water,Total,User's accuracy\nforest,45,5,50,90%\nwater,15,35,50,70%",
        LAND,
        TWO,
        P,
    ),
    "user's accuracy underneath": (
        ",forest,water\nforest,45,15\nwater,5,35\nUA (%),90,70",
        LAND,
        TWO,
        A,
    ),
    "commission error": (
        ",forest,water,Commission\nforest,45,5,10\nwater,15,35,30",
        LAND,
        TWO,
        P,
    ),
    "both margins on one side": (
        ",cat,dog,Precision,Recall\ncat,45,5,0.90,0.75\ndog,15,35,0.70,0.88",
        PETS,
        TWO,
        P,
    ),
    "predictive values": (
        ",cat,dog,Predictive value\ncat,45,5,90.0%\ndog,15,35,70.0%",
        PETS,
        TWO,
        P,
    ),
    "margins, spaced": (
        "        forest  water  User's accuracy\nforest      45      5              90%\n"
        "water       15     35              70%",
        LAND,
        TWO,
        P,
    ),
    "totals that name their side": (
        ",forest,water,Classified totals\nforest,45,5,50\nwater,15,35,50\n"
        "Reference totals,60,40,100",
        LAND,
        TWO,
        P,
    ),
    "support underneath": (",cat,dog\ncat,45,5\ndog,15,35\nSupport,60,40", PETS, TWO, P),
    "a textbook's margins": (
        ",cat,dog,\ncat,45,5,PPV = 90%\ndog,15,35,NPV = 70%\n,Sensitivity = 75%,,",
        PETS,
        TWO,
        P,
    ),
    "a margin that fits both ways": (
        ",cat,dog,Precision\ncat,9,1,0.9\ndog,1,9,0.9",
        PETS,
        [[9, 1], [1, 9]],
        None,
    ),
    "results against a condition": (
        ",Sick,Healthy\nPositive,45,5\nNegative,15,35",
        ["Sick", "Healthy"],
        TWO,
        P,
    ),
    "levels in json": (
        """{"('Actual', 'cat')": {"('Predicted', 'cat')": 45, "('Predicted', 'dog')": 15},
        "('Actual', 'dog')": {"('Predicted', 'cat')": 5, "('Predicted', 'dog')": 35}}""",
        PETS,
        TWO,
        A,
    ),
    "levels in split json": (
        '{"columns":[["Actual","cat"],["Actual","dog"]],'
        '"index":[["Predicted","cat"],["Predicted","dog"]],"data":[[45,5],[15,35]]}',
        PETS,
        TWO,
        P,
    ),
    "pycm object": (
        '{"Actual-Vector": null, "Predict-Vector": null, "Matrix": [["cat", [["cat", 45], '
        '["dog", 15]]], ["dog", [["cat", 5], ["dog", 35]]]], "Digit": 5, "Transpose": false}',
        PETS,
        TWO,
        A,
    ),
}

CAPTIONS = {
    f"under {caption!r}": (
        f"{caption}\n    50     3     2\n     4    60     7\n     1     8    70",
        None,
        THREE,
        None,
    )
    for caption in (
        "C = 3×3\n",
        "cm = 3x3 double",
        "ans =\n",
        "3×3 int32 matrix",
        "Random Forest Classifier",
        "Support Vector Machine",
        "Iris holdout run\n",
        "3x3 Array{Int64,2}:",
        "Out [ 12]:",
    )
} | {
    "earth engine": ("List (2 elements)\n0: [45,15]\n1: [5,35]", ["0", "1"], TWO, None),
    "earth engine with a title": (
        "Error matrix:\nList (3 elements)\nJSON\n0: [50,3,2]\n1: [4,60,7]\n2: [1,8,70]",
        ["0", "1", "2"],
        THREE,
        None,
    ),
    "a setting in brackets": ("SVM (rbf)\n45 15\n5 35", None, TWO, None),
    "a caption that stands apart": ("Iris holdout\n\n45 15\n5 35", None, TWO, None),
    "a model's name": ("Logistic Regression\n45 15\n5 35", None, TWO, None),
    "a name over row names": ("Naive Bayes\ncat 45 15\ndog 5 35", PETS, TWO, None),
    "classes like a caption": ("forest water\n45 15\n5 35", LAND, TWO, None),
    "area": (
        "Map \\ Reference,forest,water,Area (ha)\nforest,45,5,9000\nwater,15,35,1000",
        LAND,
        TWO,
        P,
    ),
    "area and weight after totals": (
        "Map \\ Reference,forest,water,Total,Mapped area [km²],W_i\nforest,45,5,50,9,0.9\n"
        "water,15,35,50,1,0.1\nTotal,60,40,100,10,1",
        LAND,
        TWO,
        P,
    ),
    "pixels underneath": (
        "Reference \\ Map,forest,water\nforest,45,15\nwater,5,35\nPixels,12,40",
        LAND,
        TWO,
        A,
    ),
    "row numbers before the names": ("No.,Class,cat,dog\n7,cat,45,15\n9,dog,5,35", PETS, TWO, None),
    "a class called Total": (
        ",None,Partial,Total\nNone,20,3,1\nPartial,4,15,2\nTotal,0,2,9",
        ["None", "Partial", "Total"],
        [[20, 3, 1], [4, 15, 2], [0, 2, 9]],
        None,
    ),
    "a class that is an area": (
        "actual,forest,water\nforest,45,15\nwater,5,35\nUrban area,1,2",
        [*LAND, "Urban area"],
        [[45, 15, 0], [5, 35, 0], [1, 2, 0]],
        A,
    ),
    "one matrix twice": ("[[45 15]\n [ 5 35]]\narray([[45, 15],\n [5, 35]])", None, TWO, None),
}
