"""The peer of `idsbench run -m`: a 12-job NSL-KDD sweep, as one would write it by hand.

It logs the same metrics, tables, pictures and model. Usage: plain_sweep.py DATA_DIR OUTPUT_DIR
"""

import itertools
import os
import sys
import time
from pathlib import Path

os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"

import joblib
import matplotlib
import matplotlib.pyplot as plt
import mlflow
import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier
from sklearn.preprocessing import OrdinalEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

matplotlib.use("agg")

ATTACKS = {
    "Normal": "normal",
    "DoS": "back land neptune pod smurf teardrop apache2 mailbomb processtable udpstorm worm",
    "Probe": "ipsweep nmap portsweep satan mscan saint",
    "U2R": "buffer_overflow loadmodule perl rootkit ps sqlattack xterm",
}
CATEGORY = {attack: name for name, attacks in ATTACKS.items() for attack in attacks.split()}


def load(folder: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    train, test = (pd.read_csv(folder / f"KDD{n}+.txt", header=None) for n in ("Train", "Test"))
    encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    train[[1, 2, 3]] = encoder.fit_transform(train[[1, 2, 3]])
    test[[1, 2, 3]] = encoder.transform(test[[1, 2, 3]])
    scaler = StandardScaler().fit(train.iloc[:, :41])
    X, X_test = (scaler.transform(frame.iloc[:, :41]) for frame in (train, test))
    y, y_test = (frame[41].map(CATEGORY).fillna("R2L").to_numpy(str) for frame in (train, test))
    return X, y, X_test, y_test


def log_figure(name: str) -> None:
    mlflow.log_figure(plt.gcf(), f"{name}.png")
    plt.close()


def log_scores(truth: np.ndarray, predicted: np.ndarray, proba: pd.DataFrame) -> pd.DataFrame:
    report = metrics.classification_report(truth, predicted, output_dict=True, zero_division=0)
    table = pd.DataFrame({name: report[name] for name in proba}).T
    table["roc_auc"] = [metrics.roc_auc_score(truth == name, proba[name]) for name in proba]
    flagged = predicted != "Normal"
    mlflow.log_metrics(
        {f"{key}/{name}": value for (name, key), value in table.stack().items()}
        | {f"{k}_{a}": v for a in ("macro", "weighted") for k, v in report[f"{a} avg"].items()}
        | {
            "accuracy": report["accuracy"],
            "balanced_accuracy": report["macro avg"]["recall"],
            "mcc": metrics.matthews_corrcoef(truth, predicted),
            "kappa": metrics.cohen_kappa_score(truth, predicted),
            "detection_rate": flagged[truth != "Normal"].mean(),
            "false_alarm_rate": flagged[truth == "Normal"].mean(),
        }
    )
    mlflow.log_text(table.to_csv(), "per_class.csv")
    return table


def log_pictures(table: pd.DataFrame, counts: pd.DataFrame, sizes: pd.DataFrame) -> None:
    metrics.ConfusionMatrixDisplay(counts.to_numpy(), display_labels=counts.index).plot()
    log_figure("confusion_matrix")
    table["f1-score"].plot.barh()
    log_figure("f1_by_class")
    table.plot.scatter("support", "f1-score", logx=True)
    log_figure("f1_against_support")
    shares = counts.div(counts.sum(axis=1), axis=0)
    outcomes = pd.DataFrame({"correct": np.diag(shares), "benign": shares["Normal"]}).drop("Normal")
    outcomes.assign(other=1 - outcomes.sum(axis=1)).plot.barh(stacked=True)
    log_figure("attack_outcomes")
    sizes.plot.barh(logx=True)
    log_figure("class_counts")


def log_thresholds(attack: np.ndarray, scores: pd.Series) -> None:
    alarms, detection, _ = metrics.roc_curve(attack, scores)
    mlflow.log_metrics(
        {f"detection_at_false_alarms/{x}": detection[alarms <= x].max() for x in (0.01, 0.001)}
        | {"attack_roc_auc": metrics.auc(alarms, detection)}
        | {"attack_average_precision": metrics.average_precision_score(attack, scores)}
    )
    left, right = plt.subplots(1, 2)[1]
    left.plot(*metrics.precision_recall_curve(attack, scores)[1::-1])
    right.semilogx(alarms, detection)
    log_figure("attack_curve")


def main(data_dir: Path, output_dir: Path) -> None:
    output_dir.mkdir()
    os.chdir(output_dir)
    mlflow.set_tracking_uri("sqlite:///mlflow.db")
    X, y, X_test, y_test = load(data_dir / "nsl_kdd")
    samplers = {"none": None, "smote": SMOTE, "undersample": RandomUnderSampler}
    for balancing, seed in itertools.product(samplers, (0, 1)):
        # Balanced once for both models, as idsbench does.
        sampler = samplers[balancing]
        X_fit, y_fit = sampler(random_state=seed).fit_resample(X, y) if sampler else (X, y)
        sizes = pd.DataFrame({"before": pd.Series(y).value_counts()})
        sizes["after"] = pd.Series(y_fit).value_counts()
        for model in (RandomForestClassifier(n_jobs=2), DecisionTreeClassifier()):
            with mlflow.start_run():
                mlflow.log_params(model.set_params(random_state=seed).get_params())
                start = time.perf_counter()
                model.fit(X_fit, y_fit)
                mlflow.log_metric("fit_seconds", time.perf_counter() - start)
                proba = pd.DataFrame(model.predict_proba(X_test), columns=model.classes_)
                predicted = proba.idxmax(axis=1).to_numpy(str)
                table = log_scores(y_test, predicted, proba)
                matrix = metrics.confusion_matrix(y_test, predicted, labels=model.classes_)
                counts = pd.DataFrame(matrix, model.classes_, model.classes_)
                mlflow.log_text(counts.to_csv(), "confusion_matrix.csv")
                log_pictures(table, counts, sizes)
                log_thresholds(y_test != "Normal", 1 - proba["Normal"])
                proba.assign(true=y_test, predicted=predicted).to_parquet("predictions.parquet")
                joblib.dump(model, "model.joblib")
                for name in ("predictions.parquet", "model.joblib"):
                    mlflow.log_artifact(name)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
